"""One command for each published figure. docs/benchmarks.md has the results."""

import assistant  # noqa: F401 - turns off onnxruntime's telemetry before any benchmark imports it
