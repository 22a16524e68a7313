batter: {name: Ward, speed: 2}
second: {name: Cole, speed: 4}
LF: {defense: 3, arm: 4, error: 52}
