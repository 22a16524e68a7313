inning: 8
outs: 1
batter: {name: Ward, bats: L, obr: B, hit_run: 1, sac: BB, bd: 1}
first: {name: Cole, sp: A, obr: A}
P: {name: Díaz, hand: R, pb: 2-7}
C: {arm: TB}
LF: {throw: T3}
CF: {throw: T4}
RF: {throw: T5}
