"""Prints the milliseconds that onnxruntime takes, on one thread, for the detector at these sizes and one face."""
import json
import statistics
import sys
import time

import numpy
import onnxruntime

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
options.log_severity_level = 3
options.add_session_config_entry("session.disable_quant_qdq", "1")


def milliseconds(name, width, height):
    session = onnxruntime.InferenceSession(f"{sys.argv[1]}/{name}.onnx", options)
    inputs = {session.get_inputs()[0].name: 255 * numpy.random.rand(1, 3, height, width).astype("float32")}
    times = []
    for _ in range(15):
        start = time.perf_counter()
        session.run(None, inputs)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


print(sum(milliseconds("detector", **size) for size in json.loads(sys.argv[2])) + milliseconds("describer", 112, 112))
