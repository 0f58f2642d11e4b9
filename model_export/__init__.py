"""Offline work: archives, sentence mapping, training, ONNX export and evaluation."""
