problems:
  words:                   # the input and the output are files, and a case may add arguments and more files
    input_file: text.txt
    output_file: counts.txt
    reference: solutions/words/counter.py
    expect:
      prints.py: WA
