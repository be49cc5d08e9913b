problems:
  gcd:                     # students write a function, and your driver does the input and output
    driver:
      c: cases/gcd/driver.c
      cpp: cases/gcd/driver.cpp
      java: cases/gcd/Driver.java
      python: cases/gcd/driver.py
    reference: solutions/gcd/euclid.py
    submit: gcd.py         # the name that the Python driver imports
