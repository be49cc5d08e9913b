import helper
from package.inner import twice
helper.out.write(str(twice(int(input()))))
