add_layer(ops)
# The kernels are where a frame's time goes, so they are optimised in every build.
target_compile_options(ops PRIVATE -O2)
