"""The event screen: rankings, travellers and each pair's boards."""
