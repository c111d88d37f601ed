"""The shape of the import graph, imports for type checking included."""

import grimp


def test_no_more_than_two_modules_import_each_other_in_a_ring():
    graph = grimp.build_graph("calibration", "hardware", "rules", "ui", "vision", cache_dir=None)
    rings = {
        frozenset({module} | graph.find_upstream_modules(module) & graph.find_downstream_modules(module))
        for module in graph.modules
    }
    assert [sorted(ring) for ring in rings if len(ring) > 2] == []
