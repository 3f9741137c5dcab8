"""Whisper on onnxruntime, built from its published weights without torch."""
