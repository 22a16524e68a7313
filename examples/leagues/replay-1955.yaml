name: The 1955 replay
game: replay
season: 1955
layers: [relievers]
