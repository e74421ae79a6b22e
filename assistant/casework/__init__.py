"""From a club's scores to what people read: dossiers, digests and case files."""
