"""Writes the voice detector's graph, which has none of Silero's weights in it: `python -m training.voice_detector`."""

import onnx.parser
from onnx import TensorProto

from assistant.hearing import silero

_GRAPH = """
<ir_version: 8, opset_import: ["" : 17]>
silero (float[1,1,512] chunk, float[1,1,128] hidden, float[1,1,128] cell)
    => (float[1,1,1] odds, float[1,1,128] next_hidden, float[1,1,128] next_cell)
    <int64[6] margins = {0, 0, 64, 0, 0, 64}>
{
    padded = Pad <mode = "reflect"> (chunk, margins)
    spectrum = Conv <strides = [128]> (padded, basis)
    power = Mul (spectrum, spectrum)
    real, imaginary = Split <axis = 1> (power)
    total = Add (real, imaginary)
    layer0 = Sqrt (total)
    sum1 = Conv <pads = [1, 1]> (layer0, weight0, bias0)
    layer1 = Relu (sum1)
    sum2 = Conv <pads = [1, 1], strides = [2]> (layer1, weight1, bias1)
    layer2 = Relu (sum2)
    sum3 = Conv <pads = [1, 1], strides = [2]> (layer2, weight2, bias2)
    layer3 = Relu (sum3)
    sum4 = Conv <pads = [1, 1]> (layer3, weight3, bias3)
    layer4 = Relu (sum4)
    step = Transpose <perm = [2, 0, 1]> (layer4)
    outputs, next_hidden, next_cell = LSTM <hidden_size = 128> (step, from_step, from_hidden, biases, , hidden, cell)
    features = Relu (next_hidden)
    score = MatMul (features, last_weight)
    logit = Add (score, last_bias)
    odds = Sigmoid (logit)
}
"""


def graph() -> bytes:
    model = onnx.parser.parse_model(_GRAPH)
    for name, weight in silero.weights().items():
        tensor = model.graph.initializer.add(
            name=name, dims=weight.shape, data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL
        )
        tensor.external_data.add(key="location", value="given")
    return bytes(model.SerializeToString())


if __name__ == "__main__":
    silero.GRAPH.write_bytes(graph())
