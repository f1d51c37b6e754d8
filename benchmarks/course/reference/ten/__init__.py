"""Ten small functions, on which graders are compared for speed."""
