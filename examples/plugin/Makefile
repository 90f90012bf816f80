# make LITERT=DIR, where DIR is a checkout of github.com/google-ai-edge/LiteRT, v2.2.0 or later.
RULES ?= node ../../bin/rules.cjs
OUT ?= build
CXXFLAGS ?= -O2

$(OUT)/libLiteRtCompilerPlugin_Acme.so: builder.cc $(wildcard *.yaml ops/*.yaml)
	@test -f "$(LITERT)/litert/c/internal/litert_compiler_context.h" || { echo "Set LITERT to a LiteRT checkout."; exit 1; }
	$(RULES) codegen --rules . --backend acme --lang cpp --out $(OUT)
	mkdir -p $(OUT)/litert/build_common
	cp "$(LITERT)/litert/build_common/config/build_config_npu.h" $(OUT)/litert/build_common/build_config.h
	$(CXX) -std=c++17 -Wall -Wextra -Werror -fno-exceptions -fno-rtti -fPIC -shared -fvisibility=hidden $(CXXFLAGS) \
		-I$(OUT) -isystem "$(LITERT)" builder.cc $(OUT)/*.cc -o $@
