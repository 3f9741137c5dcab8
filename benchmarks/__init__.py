"""One command for each published figure. docs/benchmarks.md has the results."""
