# make TFLITE_INCLUDE=DIR, where DIR holds tflite/c/common.h or tensorflow/lite/c/common.h.
TFLITE_INCLUDE ?= /usr/include
OUT ?= build
RULES ?= node ../../bin/rules.cjs
CXXFLAGS ?= -O2

$(OUT)/libacme_delegate.so: delegate.cc device.h $(wildcard acme/*.yaml acme/ops/*.yaml)
	$(RULES) codegen --rules acme --backend acme --lang cpp --out $(OUT)
	$(CXX) -std=c++17 -Wall -Wextra -Werror -fno-exceptions -fno-rtti -fPIC -shared $(CXXFLAGS) \
		-I$(OUT) -isystem $(TFLITE_INCLUDE) delegate.cc $(OUT)/*.cc -o $@
