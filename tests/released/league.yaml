format: 1
name: Sunday League
game: statis-pro
layers: [second-edition, cautious-running.rules, high-wall.rules, second-chance.rules]
