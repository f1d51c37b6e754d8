from grader import choice, number, text

test_moments = number("moments")
test_pick = choice("pick")
test_why = text("why")
