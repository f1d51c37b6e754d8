"""Five graduate homework sheets on probability and machine learning, with their answers."""

ASSIGNMENTS = ["probability", "em_trees", "algorithms", "estimation", "learning"]
