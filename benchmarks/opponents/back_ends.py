"""Microseconds of one core for a look of each network: the kernels beside the alternatives.

    pip install onnx onnxruntime torch
    python -m benchmarks.opponents.back_ends

ONNX Runtime gets the easier job: the layers' products alone, with no heads, and on a graph no
means over links or sets. `NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=` holds the kernels to AVX2.
"""

import functools
import time
import timeit
from collections.abc import Callable

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper

from gos_engine.kernels.features import describe
from gos_engine.kernels.leaves import LEAF
from gos_engine.kernels.network import CompiledNetwork
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.weights import Weights, weights_for
from gos_engine.rules.topology import Box
from training.lockstep import answer
from training.model import Network


def onnx_layers(weights: Weights, sides: tuple[int, ...], batch: int) -> Callable[[], object]:
    width = weights.width
    if weights.plane:
        matrices, window = [weights.stem, *weights.kernels], (3, 3)
    else:  # a block's second layer reads its set once for all of the set's points
        slabs = len(weights.stem) // width + 5 * len(weights.pools)
        matrices, window = [weights.kernels[0, :width]] * slabs, (1, 1)
        sides = int(np.prod(sides)), 1
    nodes, constants = [], []
    for layer, matrix in enumerate(matrices):
        kernel = np.ascontiguousarray(matrix.reshape(*window, -1, width).transpose(3, 2, 0, 1))
        constants.append(numpy_helper.from_array(kernel, f"kernel{layer}"))
        sources, pads = [f"in{layer}", f"kernel{layer}"], [window[0] // 2] * 4
        nodes.append(helper.make_node("Conv", sources, [f"sum{layer}"], pads=pads))
        nodes.append(helper.make_node("Relu", [f"sum{layer}"], [f"in{layer + 1}"]))
    planes = np.ones((batch, width, *sides), np.float32)
    first, last = (
        [helper.make_tensor_value_info(f"in{layer}", TensorProto.FLOAT, planes.shape)]
        for layer in (0, len(matrices))
    )
    graph = helper.make_graph(nodes, "trunk", first, last, constants)
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    return functools.partial(session.run, None, {"in0": planes})


def microseconds(work: Callable[[], object], batch: int) -> int:
    calls = 256 // batch
    return round(min(timeit.repeat(work, timer=time.process_time, number=calls)) / 256 * 1e6)


def main() -> None:
    onnxruntime.disable_telemetry_events()
    torch.set_num_threads(1)
    for topology in Box((9, 9)), Box((19, 19)), Box((5, 5, 5)):
        weights = weights_for(topology)
        boards = search_boards(topology, 9, plane=weights.plane)
        for batch in 1, 8:
            leaves = np.zeros(batch, LEAF)
            for leaf in leaves:
                describe(boards[0], boards[1:], leaf)
            looks = {
                "the kernels": functools.partial(CompiledNetwork(weights, topology), leaves),
                "ONNX Runtime": onnx_layers(weights, topology.shape, batch),
                "PyTorch": functools.partial(answer, Network.of(weights), [(leaves, topology)]),
            }
            times = (f"{name} {microseconds(look, batch)}" for name, look in looks.items())
            print(f"{topology} in batches of {batch}:", ", ".join(times))


if __name__ == "__main__":
    main()
