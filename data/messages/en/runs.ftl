# Solving and simulating games, and checkpoints.
