# expect: RE
raise MemoryError
