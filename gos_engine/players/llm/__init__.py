"""Language models as opponents. A provider's SDK is imported on first use."""
