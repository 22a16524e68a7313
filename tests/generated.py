"""Random rules for property tests: well formed, untidy, and often unsound."""

HEAD = """uses baseball
rating sp: A > B > C
rating arm: 1-3
state tries: 0-2 = 1
table grid by sp, arm on d6
  | | 1 | 2 | 3 |
  | A | 1-5 | 1-4 | 1-3 |
  | B | 1-4 | 1-3 | 1-2 |
  | C | 1-3 | 1-2 | 1 |
"""
CONDITIONS = """first is occupied / second is open / third is occupied / outs is 2 / runners_on is 0
 / batter.sp is A / batter.sp is B or worse / C.arm is above 1 / tries is above 0 / side_retired
 / roll d6 is in grid(batter.sp, C.arm) / roll d3 is above C.arm / batter is not out
 / first is occupied and first.sp is A or C / (C.arm + tries) is at least 4""".split("/")
SAFE = """hold / advance(runners) / advance(on_base) / "words" / balk / error(C) / wild_pitch
 / set tries = tries - 1 at least 0
 / set batter.sp = batter.sp + 1
 / advance(others, 0)""".split("/")
RISKY = """advance(first) / push(lead, 2) / out(batter) / hit(single) / caught(lead)
 / advance(batter) / set tries = tries + 1
 / credit(sacrifice) / stolen(second) / needs outs is 0""".split("/")


class Writer:
    def __init__(self, rng):
        self.rng = rng
        self.callable = []

    def pick(self, options):
        return self.rng.choice(options).strip()

    def gap(self):
        return " " * self.rng.randint(1, 3)

    def simple(self):
        chance = self.rng.random()
        if chance < 0.25 and self.callable:
            return self.pick(self.callable)
        return self.pick(RISKY if chance > 0.87 else SAFE)

    def line(self, again):
        chance = self.rng.random()
        last = "roll again" if again and self.rng.random() < 0.3 else self.simple()
        if chance < 0.35:
            return f"if {self.pick(CONDITIONS)}:{self.gap()}{self.simple()}{self.gap()}else: {last}"
        if chance < 0.45 and self.callable:
            name = self.pick(self.callable)
            return f"if can {name}: {name}"
        return last if chance < 0.8 else f"{self.simple()};{self.gap()}{last}"

    def block(self, indent, depth=0):
        lines, inner = [], indent + " " * self.rng.randint(1, 4)
        for _ in range(self.rng.randint(1, 2)):
            chance = self.rng.random() if depth < 2 else 1
            if chance < 0.35:
                lines.append(f"{indent}roll d3")
                for key in self.rng.choice(
                    (["1", "2-3"], ["1, 3", "otherwise"], ["1", "2 or more"])
                ):
                    lines.append(f"{inner}{key}{self.gap()}{self.line(again=True)}")
            elif chance < 0.45:
                lines += [f"{indent}roll d2 by batter.sp", f"{inner}|A|B, C|"]
                lines += [f"{inner}|1| |{self.line(True)}", f"{inner}| 2 |1-2| {self.line(True)}"]
            elif chance < 0.6:
                lines += [f"{indent}if {self.pick(CONDITIONS)}:", *self.block(inner, depth + 1)]
                if self.rng.random() < 0.5:
                    lines += [f"{indent}else:", *self.block(inner, depth + 1)]
            else:
                lines.append(indent + self.line(again=False))
        return lines

    def rules(self):
        lines = HEAD.splitlines()
        for index in range(3):
            sort = "chart" if index == 2 else self.rng.choice(("chart", "rule"))
            lines += [f"{sort}{self.gap()}c{index}", *self.block(self.gap())]
            self.callable.append(f"c{index}")
        hook = self.rng.choice(("", "", "before hit", "after c0", "on error", "before c1"))
        if hook:
            instead = "instead " * hook.startswith("before")
            lines += [hook, f"  if {self.pick(CONDITIONS)}: {instead}{self.simple()}"]
        return "\n".join(lines) + "\n"
