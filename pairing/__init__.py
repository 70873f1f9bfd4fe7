"""Tournament algorithms: values in, values out. Equal input gives equal output."""
