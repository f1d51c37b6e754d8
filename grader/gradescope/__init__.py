"""The autograder for Gradescope: the zip, and what runs inside its container."""
