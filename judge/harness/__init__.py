"""Code that runs inside the sandbox, around a Python program: to call its functions, serve it to tests, and so on.

It runs under the program's own interpreter, which may be PyPy, so it imports nothing else of the judge.
Whatever shares a process with a submission is at that submission's mercy, and the judge trusts none of it.

    start, roles        the way in, and what to do with the program
    calls               evaluating a call, and writing its result as a literal
    tester, subject     the two processes of a unit test
    link, codec, ...    how values, references and calls pass between those two
"""
