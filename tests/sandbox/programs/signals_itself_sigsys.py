# expect: RE
import os, signal
os.kill(os.getpid(), signal.SIGSYS)
