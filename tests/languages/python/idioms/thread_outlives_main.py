import threading, time
threading.Thread(target=lambda: (time.sleep(0.03), print("late"))).start()
threading.Thread(target=time.sleep, args=[30], daemon=True).start()
