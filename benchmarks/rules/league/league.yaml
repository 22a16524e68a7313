format: 1
name: Three whole-game rules
game: statis-pro
layers: [second-edition, jump.rules, greed.rules, groove.rules]
