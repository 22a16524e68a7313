name: Sunday League
game: statis-pro
layers:
  - second-edition
  - fly-advance
  - ../house-rules/cautious-running.rules
  - ../house-rules/slow-men-stay.rules
