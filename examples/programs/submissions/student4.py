for move in ["A C", "A B", "C B", "A C", "B A", "B C", "A C"]:
    print(move.replace(" ", " -> "))
