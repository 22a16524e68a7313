outs: 1
first:
  sp: Z
