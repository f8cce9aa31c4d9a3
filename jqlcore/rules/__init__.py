"""The game itself: pieces, the board, layouts, games, advice and generators. Pure."""
