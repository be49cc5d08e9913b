print("before")
raise SystemExit(256)
