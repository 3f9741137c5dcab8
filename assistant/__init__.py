"""An offline referee for a real game of Go Fish."""

import os

# onnxruntime reports on its use to Microsoft unless this is set before it is imported. Nothing may leave the machine.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
