problems:
  stack:                   # students write a class, and each test is a case
    tests: [cases/stack/test_basics.py, cases/stack/test_edges.py]
    submit: stack.py       # the file that the tests import
    reference: solutions/stack/with_a_list.py
    groups:                # each file of tests is a group
      test_basics: {points: 40}
      test_edges: {points: 60, hidden: true}
    expect:
      never_raises.py: WA
