"""Training the neural model, and exporting it for ONNX Runtime."""
