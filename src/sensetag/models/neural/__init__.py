"""The neural model. Tagging needs ONNX Runtime; only `training` imports torch."""
