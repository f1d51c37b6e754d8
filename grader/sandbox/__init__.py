"""The judge's hold on workers: starting them, watching their limits and ending them."""
