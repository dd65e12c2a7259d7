"""Microseconds of one core for a look of the plane network: the kernels beside ONNX Runtime.

    pip install onnx onnxruntime
    python -m benchmarks.opponents.back_ends

ONNX Runtime gets the easier job: convolutions alone, without features or heads, and in batches too.
"""

import functools
import time
import timeit
from collections.abc import Callable

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from gos_engine.kernels.network import judge
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.verdict import new_verdict
from gos_engine.kernels.weights import SHIPPED, WIDTH, shipped_weights
from gos_engine.rules.topology import Box


def onnx_trunk(shape: tuple[int, ...]) -> onnxruntime.InferenceSession:
    with np.load(SHIPPED / "plane.npz") as saved:
        kernels = saved["kernels"].reshape(-1, 3, 3, WIDTH, WIDTH).transpose(0, 4, 3, 1, 2)
        biases = saved["biases"]
    nodes, constants = [], []
    for layer, arrays in enumerate(zip(kernels, biases, strict=True)):
        names = f"kernel{layer}", f"bias{layer}"
        constants += map(numpy_helper.from_array, (it.astype(np.float32) for it in arrays), names)
        total = f"sum{layer}"
        nodes.append(helper.make_node("Conv", [f"in{layer}", *names], [total], pads=[1] * 4))
        if layer and layer % 2 == 0:
            nodes.append(helper.make_node("Add", [total, f"in{layer - 1}"], [total := f"{total}+"]))
        nodes.append(helper.make_node("Relu", [total], [f"in{layer + 1}"]))
    first, last = (
        [helper.make_tensor_value_info(f"in{layer}", TensorProto.FLOAT, shape)]
        for layer in (0, len(biases))
    )
    graph = helper.make_graph(nodes, "trunk", first, last, constants)
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )


def microseconds(work: Callable[[], object], batch: int) -> int:
    calls = 128 // batch
    return round(min(timeit.repeat(work, timer=time.process_time, number=calls)) / 128 * 1e6)


def main() -> None:
    onnxruntime.disable_telemetry_events()
    for side in 9, 19:
        topology = Box((side, side))
        boards, verdict = search_boards(topology, 9), new_verdict(topology, plane=True)
        look = functools.partial(judge, boards[0], boards[1:], shipped_weights("plane"), verdict)
        print(f"{side}x{side}: the kernels {microseconds(look, 1)}")
        for batch in 1, 16:
            planes = np.ones((batch, WIDTH, side, side), np.float32)
            look = functools.partial(onnx_trunk(planes.shape).run, None, {"in0": planes})
            print(f"  ONNX Runtime in batches of {batch}: {microseconds(look, batch)}")


if __name__ == "__main__":
    main()
