"""One rules file, before and after it is laid out."""

UNTIDY = """# top
chart   c( n:1 or 2 )   "T"   # beside


   # above
   roll d6 by n
      |1|2|
      |1-5|1,2|result a;result b "x # y"
      |6|3 to 6|   "z"
rule r =
     if yes: 1   # first
     else: 2
"""
TIDY = """# top
chart c(n: 1 or 2) "T"  # beside

  # above
  roll d6 by n
    | 1   | 2      |
    | 1-5 | 1, 2   | result a; result b  "x # y"
    | 6   | 3 to 6 | "z"

rule r =
  if yes: 1  # first
  else: 2
"""
