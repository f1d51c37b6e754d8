"""From what was handed in, however it is packed, to the files that are graded."""
