# Keras layers and TensorFlow functions, in the form of torch.yaml.
Linear and embedding:
  - { make: "keras.layers.Dense(64, activation='relu')", inputs: [vector] }
  - { name: "keras.layers.Dense, on a sequence", make: "keras.layers.Dense(64)", inputs: [tokens] }
  - { make: "keras.layers.EinsumDense('abc,cd->abd', (16, 64))", inputs: [tokens] }
  - { make: "keras.layers.Embedding(100, 64)", inputs: [ids] }
  - { name: tf.matmul, make: "lambda x, y: tf.matmul(x, y, transpose_b=True)", inputs: [tokens, tokens] }
Convolution:
  - { make: "keras.layers.Conv1D(32, 3, padding='same')", inputs: [tokens] }
  - { make: "keras.layers.Conv2D(32, 3, padding='same', activation='relu6')", inputs: [image] }
  - { name: "keras.layers.Conv2D, strided", make: "keras.layers.Conv2D(48, 3, strides=2)", inputs: [rgb] }
  - { make: "keras.layers.DepthwiseConv2D(3, strides=2, padding='same')", inputs: [image] }
  - { make: "keras.layers.SeparableConv2D(32, 3, padding='same')", inputs: [image] }
  - { make: "keras.layers.Conv2DTranspose(16, 3, strides=2, padding='same')", inputs: [image] }
  - { make: "keras.layers.Conv3D(8, 3, padding='same')", inputs: [volume], rare: true }
  - { make: "keras.layers.Conv3DTranspose(8, 2, strides=2)", inputs: [volume], rare: true }
Pooling and resizing:
  - { make: "keras.layers.MaxPooling2D()", inputs: [image] }
  - { make: "keras.layers.AveragePooling2D(2)", inputs: [image] }
  - { make: "keras.layers.GlobalAveragePooling2D()", inputs: [image] }
  - { make: "keras.layers.GlobalAveragePooling1D()", inputs: [tokens] }
  - { make: "keras.layers.GlobalMaxPooling2D()", inputs: [image] }
  - { make: "keras.layers.UpSampling2D()", inputs: [image], rare: true }
  - { make: "keras.layers.Resizing(32, 32)", inputs: [image] }
  - { make: "keras.layers.ZeroPadding2D()", inputs: [image] }
  - { make: "keras.layers.Cropping2D(2)", inputs: [image] }
  - { name: "tf.image.resize, nearest", make: "lambda x: tf.image.resize(x, [32, 32], 'nearest')", inputs: [image] }
  - name: "tf.pad, reflect"
    make: "lambda x: tf.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]], 'REFLECT')"
    inputs: [image]
  - { name: tf.nn.depth_to_space, make: "lambda x: tf.nn.depth_to_space(x, 2)", inputs: [image] }
  - { name: tf.nn.space_to_depth, make: "lambda x: tf.nn.space_to_depth(x, 2)", inputs: [image] }
  - { name: tf.space_to_batch, make: "lambda x: tf.space_to_batch(x, [2, 2], [[0, 0], [0, 0]])", inputs: [image] }
  - name: tf.batch_to_space
    make: "lambda x: tf.batch_to_space(tf.reshape(x, [4, 8, 8, 32]), [2, 2], [[0, 0], [0, 0]])"
    inputs: [image]
    rare: true
Activation:
  - { make: "keras.layers.ReLU()", inputs: [image] }
  - { make: "keras.layers.LeakyReLU()", inputs: [image] }
  - { make: "keras.layers.PReLU(shared_axes=[1, 2])", inputs: [image] }
  - { make: "keras.layers.ELU()", inputs: [image] }
  - { make: "keras.layers.Softmax()", inputs: [vector] }
  - { make: tf.nn.relu, inputs: [tokens] }
  - { make: tf.nn.relu6, inputs: [image] }
  - { make: tf.nn.gelu, inputs: [tokens] }
  - { make: tf.nn.silu, inputs: [image] }
  - { make: tf.sigmoid, inputs: [vector] }
  - { make: tf.tanh, inputs: [tokens] }
  - { make: tf.nn.softplus, inputs: [tokens] }
  - { make: tf.nn.log_softmax, inputs: [vector] }
  - { make: keras.activations.hard_swish, inputs: [image] }
  - { name: "tf.clip_by_value, 0 to 1", make: "lambda x: tf.clip_by_value(x, 0, 1)", inputs: [image] }
  - { name: "tf.clip_by_value, -1 to 1", make: "lambda x: tf.clip_by_value(x, -1, 1)", inputs: [image] }
Normalization:
  - { make: "keras.layers.BatchNormalization()", inputs: [image] }
  - { make: "keras.layers.LayerNormalization()", inputs: [tokens] }
  - { make: "keras.layers.GroupNormalization(4)", inputs: [image], rare: true }
  - { make: "keras.layers.Rescaling(1 / 127.5, offset=-1)", inputs: [rgb] }
  - { name: tf.math.l2_normalize, make: "lambda x: tf.math.l2_normalize(x, -1)", inputs: [vector] }
  - { make: tf.nn.local_response_normalization, inputs: [image] }
Attention:
  - { make: "keras.layers.MultiHeadAttention(4, 16)", inputs: [tokens, tokens] }
Recurrent:
  - { make: "keras.layers.LSTM(32)", inputs: [tokens], rare: true }
  - { make: "keras.layers.GRU(32)", inputs: [tokens], rare: true }
  - { make: "keras.layers.SimpleRNN(32)", inputs: [tokens], rare: true }
  - { name: tf_keras.layers.LSTM, make: "tf_keras.layers.LSTM(32, return_sequences=True)", inputs: [tokens] }
Tensor functions:
  - { make: "keras.layers.Flatten()", inputs: [image] }
  - { make: "keras.layers.Permute((2, 1))", inputs: [tokens] }
  - { name: keras.layers.Add, make: "lambda x, y: keras.layers.add([x, y])", inputs: [image, image] }
  - name: keras.layers.Multiply
    make: "lambda x, y: keras.layers.multiply([x, y[:, :1, :1]])"
    inputs: [image, image]
  - { name: keras.layers.Concatenate, make: "lambda x, y: keras.layers.concatenate([x, y])", inputs: [image, image] }
  - { make: tf.subtract, inputs: [tokens, tokens] }
  - { make: tf.divide, inputs: [tokens, tokens] }
  - { make: tf.maximum, inputs: [tokens, tokens] }
  - { make: tf.minimum, inputs: [tokens, tokens] }
  - { make: tf.math.squared_difference, inputs: [tokens, tokens] }
  - { make: tf.math.floordiv, inputs: [tokens, tokens] }
  - { make: tf.math.floormod, inputs: [tokens, tokens] }
  - { make: tf.atan2, inputs: [tokens, tokens] }
  - { make: tf.equal, inputs: [tokens, tokens] }
  - { make: tf.not_equal, inputs: [tokens, tokens] }
  - { make: tf.less, inputs: [tokens, tokens] }
  - { make: tf.less_equal, inputs: [tokens, tokens] }
  - { make: tf.greater, inputs: [tokens, tokens] }
  - { make: tf.greater_equal, inputs: [tokens, tokens] }
  - { make: tf.abs, inputs: [tokens] }
  - { make: tf.negative, inputs: [tokens] }
  - { make: tf.sign, inputs: [tokens] }
  - { make: tf.math.ceil, inputs: [tokens] }
  - { make: tf.floor, inputs: [tokens] }
  - { make: tf.round, inputs: [tokens] }
  - { make: tf.exp, inputs: [tokens] }
  - { make: tf.square, inputs: [tokens] }
  - { make: tf.sin, inputs: [tokens] }
  - { make: tf.cos, inputs: [tokens] }
  - { name: tf.math.log, make: "lambda x: tf.math.log(tf.abs(x) + 1)", inputs: [tokens] }
  - { name: tf.sqrt, make: "lambda x: tf.sqrt(tf.abs(x) + 1)", inputs: [tokens] }
  - { name: tf.math.rsqrt, make: "lambda x: tf.math.rsqrt(tf.abs(x) + 1)", inputs: [tokens] }
  - { name: tf.pow, make: "lambda x: tf.pow(x, 3.0)", inputs: [tokens] }
  - { name: tf.add_n, make: "lambda *x: tf.add_n(x)", inputs: [tokens, tokens, tokens] }
  - { make: tf.logical_and, inputs: [mask, mask] }
  - { make: tf.logical_or, inputs: [mask, mask] }
  - { make: tf.logical_not, inputs: [mask] }
  - { make: tf.where, inputs: [mask, tokens, tokens] }
  - { name: "tf.where, on a scalar", make: "lambda m, x: tf.where(m, x, 0.0)", inputs: [mask, tokens] }
  - { name: "tf.where, for indices", make: tf.where, inputs: [mask], rare: true }
  - { make: tf.bitwise.bitwise_xor, inputs: [ids, ids] }
  - { make: tf.bitwise.right_shift, inputs: [ids, ids] }
  - { name: tf.reduce_sum, make: "lambda x: tf.reduce_sum(x, -1)", inputs: [tokens] }
  - { name: tf.reduce_max, make: "lambda x: tf.reduce_max(x, -1)", inputs: [tokens] }
  - { name: tf.reduce_min, make: "lambda x: tf.reduce_min(x, -1)", inputs: [tokens] }
  - { name: tf.reduce_prod, make: "lambda x: tf.reduce_prod(x, -1)", inputs: [tokens] }
  - { name: tf.cumsum, make: "lambda x: tf.cumsum(x, -1)", inputs: [tokens] }
  - { name: tf.argmax, make: "lambda x: tf.argmax(x, -1)", inputs: [vector] }
  - { name: tf.argmin, make: "lambda x: tf.argmin(x, -1)", inputs: [vector] }
  - { name: tf.reduce_any, make: "lambda m: tf.reduce_any(m, -1)", inputs: [mask] }
  - { name: tf.reduce_all, make: "lambda m: tf.reduce_all(m, -1)", inputs: [mask] }
  - { name: tf.split, make: "lambda x: tf.split(x, 2, -1)", inputs: [image] }
  - { name: "tf.split, by sizes", make: "lambda x: tf.split(x, [8, 24], -1)", inputs: [image] }
  - { name: tf.stack, make: "lambda x, y: tf.stack([x, y], 1)", inputs: [tokens, tokens] }
  - { name: tf.unstack, make: "lambda x: tf.unstack(x, axis=1)", inputs: [heads] }
  - { name: tf.slice, make: "lambda x: tf.slice(x, [0, 0, 0], [1, 8, 32])", inputs: [tokens] }
  - { name: tf.strided_slice, make: "lambda x: x[:, 0]", inputs: [tokens] }
  - { name: tf.tile, make: "lambda x: tf.tile(x, [1, 2, 1])", inputs: [tokens] }
  - { name: tf.broadcast_to, make: "lambda x: tf.broadcast_to(x, [2, 2, 16, 64])", inputs: [tokens] }
  - { name: tf.reverse, make: "lambda x: tf.reverse(x, [1])", inputs: [tokens] }
  - { name: tf.reverse_sequence, make: "lambda x, n: tf.reverse_sequence(x, n, 1)", inputs: [matrix, index] }
  - { name: tf.gather, make: "lambda x, i: tf.gather(x, i, axis=1)", inputs: [tokens, index] }
  - { name: tf.gather_nd, make: "lambda x, i: tf.gather_nd(x, i[:, None])", inputs: [matrix, index], rare: true }
  - name: tf.scatter_nd
    make: "lambda x, i: tf.scatter_nd(i[:, None], x, [32, 4])"
    inputs: [matrix, index]
    rare: true
  - { name: tf.one_hot, make: "lambda i: tf.one_hot(i, 10)", inputs: [ids] }
  - { name: tf.cast, make: "lambda i: tf.cast(i, tf.float32)", inputs: [ids] }
  - { name: tf.math.top_k, make: "lambda x: tf.math.top_k(x, 5)", inputs: [vector] }
  - name: tf.math.unsorted_segment_sum
    make: "lambda x, i: tf.math.unsorted_segment_sum(x, i, 4)"
    inputs: [matrix, index]
  - { make: tf.unique, inputs: [index] }
  - { make: tf.linalg.diag, inputs: [vector] }
  - name: tf.image.non_max_suppression
    make: "lambda b, s: tf.image.non_max_suppression(b, s, 5)"
    inputs: [matrix, scores]
    rare: true
  - { name: tf.signal.stft, make: "lambda x: tf.abs(tf.signal.stft(x, 256, 128))", inputs: [audio], rare: true }
  - name: tf.cond
    make: "lambda x: tf.cond(x[0, 0] > 0, lambda: tf.sin(x), lambda: tf.cos(x))"
    inputs: [vector]
    rare: true
Open shapes:
  - name: "tf.reshape, with an open batch"
    make: "lambda x: tf.reshape(x, [tf.shape(x)[0], 4, 4, -1])"
    inputs: [batches]
    rare: true
  - name: "tf.squeeze and tf.expand_dims, with an open length"
    make: "lambda x: tf.expand_dims(tf.exp(tf.squeeze(x, 0)), 1)"
    inputs: [sequence]
    rare: true
  - name: "tf.range and tf.fill, with an open length"
    make: "lambda x: (tf.range(tf.shape(x)[1]), tf.fill(tf.shape(x), 2.0), tf.zeros_like(x))"
    inputs: [sequence]
    rare: true
