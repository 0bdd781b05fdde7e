"""The one owner of each sandbox: its address, its event stream and its polling."""
