from alignment.arrays import kernels


def test_a_kernel_runs_where_it_cannot_be_cached(monkeypatch):
    monkeypatch.setattr(kernels, "_uncached", [])
    # Code with no file has no place in numba's cache, like code in a read-only installation.
    scope = {}
    exec("def double(number): return 2 * number", scope)
    notices = []
    with kernels.on_compiling(notices.append):
        assert kernels.kernel(scope["double"])(21) == 42
    assert ["NUMBA_CACHE_DIR" in notice for notice in notices] == [True]
