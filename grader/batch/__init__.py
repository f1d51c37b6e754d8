"""Grading a class: spreading the work, keeping what is done, and writing the results folder."""
