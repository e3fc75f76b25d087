"""Running a stage over batches: in a loop, a process pool or a Dask cluster."""
