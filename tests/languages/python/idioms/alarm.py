import signal, time
signal.signal(signal.SIGALRM, lambda *_: exit(print('rang')))
signal.setitimer(signal.ITIMER_REAL, 0.02)
time.sleep(1)
