"""The words in which an author writes checks. `grader` exports them."""
