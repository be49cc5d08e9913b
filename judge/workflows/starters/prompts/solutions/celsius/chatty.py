fahrenheit = float(input("Enter a temperature (such as 70): "))
print(f"{fahrenheit} F is {(fahrenheit - 32) / 1.8:.1f} C.")
input("Press Enter to quit")
