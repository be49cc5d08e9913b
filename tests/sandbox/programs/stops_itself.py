# expect: TLE
import os, signal
os.kill(os.getpid(), signal.SIGSTOP)
