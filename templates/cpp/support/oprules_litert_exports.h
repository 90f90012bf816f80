// The entry points of a LiteRT compiler plugin. A pack's own plugin header includes this, after naming its pack.
// They are declared here with plain pointers for handles, since LiteRT's own declarations differ between releases.
#ifndef OPRULES_LITERT_EXPORTS_H_
#define OPRULES_LITERT_EXPORTS_H_

#include "oprules_litert_plugin.h"

#ifdef _WIN32
#define OPRULES_EXPORT extern "C" __declspec(dllexport)
#else
#define OPRULES_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace oprules {

using ExportedPlugin = Plugin<ExportedPack>;

template <typename T>
LiteRtStatus Give(T* place, Same<T> value) {
  if (!place) return kLiteRtStatusErrorInvalidArgument;
  *place = value;
  return kLiteRtStatusOk;
}

// LiteRT 2.2 and 2.3 look each of these up by its name.

OPRULES_EXPORT LiteRtStatus LiteRtGetCompilerPluginVersion(LiteRtApiVersion* version) {
  return Give(version, {LITERT_API_VERSION_MAJOR, LITERT_API_VERSION_MINOR, LITERT_API_VERSION_PATCH});
}

OPRULES_EXPORT const char* LiteRtGetCompilerPluginSocManufacturer() { return ExportedPack::kManufacturer; }

OPRULES_EXPORT LiteRtStatus LiteRtCreateCompilerPlugin(const LiteRtCompilerContext* context, ExportedPlugin** plugin,
                                                       LiteRtEnvironmentOptions, LiteRtOptions) {
  if (!context || !plugin) return kLiteRtStatusErrorInvalidArgument;
  if (!LITERT_ABI_HAS_API(context, 1, get_custom_options)) return kLiteRtStatusErrorWrongVersion;
  ExportedPack::Target target;
  if (!ExportedPack::Configure(target)) return kLiteRtStatusErrorRuntimeFailure;
  return Give(plugin, new ExportedPlugin(*context, target));
}

OPRULES_EXPORT void LiteRtDestroyCompilerPlugin(ExportedPlugin* plugin) { delete plugin; }

OPRULES_EXPORT LiteRtStatus LiteRtGetCompilerPluginSupportedHardware(ExportedPlugin*, LiteRtHwAccelerators* hardware) {
  return Give(hardware, kLiteRtHwAcceleratorNpu);
}

OPRULES_EXPORT LiteRtStatus LiteRtGetNumCompilerPluginSupportedSocModels(ExportedPlugin*, LiteRtParamIndex* count) {
  return Give(count, ExportedPack::kSocModels.size());
}

OPRULES_EXPORT LiteRtStatus LiteRtGetCompilerPluginSupportedSocModel(ExportedPlugin*, LiteRtParamIndex index,
                                                                     const char** name) {
  if (index >= ExportedPack::kSocModels.size()) return kLiteRtStatusErrorIndexOOB;
  return Give(name, ExportedPack::kSocModels[index]);
}

OPRULES_EXPORT LiteRtStatus LiteRtGetCompilerPluginSDKVersion(ExportedPlugin* plugin, const char** version) {
  return Give(version, plugin->sdk_version.c_str());
}

OPRULES_EXPORT LiteRtStatus LiteRtCompilerPluginCheckCompilerCompatibility(LiteRtApiVersion, ExportedPlugin*,
                                                                           LiteRtEnvironmentOptions, LiteRtOptions,
                                                                           const char*) {
  return kLiteRtStatusOk;
}

OPRULES_EXPORT LiteRtStatus LiteRtCompilerPluginRegisterAllTransformations(ExportedPlugin*, void**,
                                                                           LiteRtParamIndex* count) {
  return Give(count, 0);
}

OPRULES_EXPORT LiteRtStatus LiteRtCompilerPluginPartition(ExportedPlugin* plugin, const char* soc_model,
                                                          LiteRtSubgraph subgraph, LiteRtOpList selected) {
  return plugin->Claim(soc_model, subgraph, selected);
}

OPRULES_EXPORT LiteRtStatus LiteRtCompilerPluginCompile(ExportedPlugin* plugin, const char* soc_model,
                                                        LiteRtModel partitions, CompiledModel** result) {
  if (!result) return kLiteRtStatusErrorInvalidArgument;
  auto compiled = std::make_unique<CompiledModel>();
  const LiteRtStatus status = plugin->Compile(soc_model, partitions, *compiled);
  return status == kLiteRtStatusOk ? Give(result, compiled.release()) : status;
}

OPRULES_EXPORT void LiteRtDestroyCompiledResult(CompiledModel* result) { delete result; }

// LiteRT has no result for a model without partitions, and still asks.
OPRULES_EXPORT LiteRtStatus LiteRtGetNumCompiledResultCalls(CompiledModel* result, LiteRtParamIndex* count) {
  return Give(count, result ? result->size() : 0);
}

OPRULES_EXPORT LiteRtStatus LiteRtCompiledResultNumByteCodeModules(CompiledModel* result, LiteRtParamIndex* count) {
  return LiteRtGetNumCompiledResultCalls(result, count);
}

OPRULES_EXPORT LiteRtStatus LiteRtGetCompiledResultByteCode(CompiledModel* result, LiteRtParamIndex index,
                                                            const void** data, size_t* size) {
  if (!result || index >= result->size()) return kLiteRtStatusErrorIndexOOB;
  Give(data, (*result)[index].byte_code.data());
  return Give(size, (*result)[index].byte_code.size());
}

OPRULES_EXPORT LiteRtStatus LiteRtGetCompiledResultCallInfo(CompiledModel* result, LiteRtParamIndex index,
                                                            const void** name, size_t* size, LiteRtParamIndex* module) {
  if (!result || index >= result->size()) return kLiteRtStatusErrorIndexOOB;
  Give(name, (*result)[index].entry_point.data());
  Give(module, index);
  return Give(size, (*result)[index].entry_point.size());
}

// There is only byte code, never an executable in memory.
OPRULES_EXPORT LiteRtStatus LiteRtGetCompiledResultHandle(CompiledModel*, LiteRtParamIndex, void**) {
  return kLiteRtStatusErrorUnsupported;
}

// LiteRT 2.4 asks for the same functions as one table. Its only interface is number 0.
OPRULES_EXPORT LiteRtStatus LiteRtCompilerPluginQueryInterface(int interface_id, LiteRtApiVersion, const void** table) {
  using Function = void (*)();
  const auto entry = [](auto function) { return reinterpret_cast<Function>(function); };
  struct Table {
    LiteRtAbiHeader header;
    Function functions[18];
  };
  static const Table kTable = {
      {sizeof(Table), 1, 0, 0},
      {entry(LiteRtGetCompilerPluginVersion), entry(LiteRtGetCompilerPluginSocManufacturer),
       entry(LiteRtCreateCompilerPlugin), entry(LiteRtDestroyCompilerPlugin),
       entry(LiteRtGetCompilerPluginSupportedHardware), entry(LiteRtGetNumCompilerPluginSupportedSocModels),
       entry(LiteRtGetCompilerPluginSupportedSocModel), entry(LiteRtCompilerPluginPartition),
       entry(LiteRtCompilerPluginCompile), entry(LiteRtDestroyCompiledResult), entry(LiteRtGetCompiledResultByteCode),
       entry(LiteRtCompiledResultNumByteCodeModules), entry(LiteRtGetCompiledResultCallInfo),
       entry(LiteRtGetNumCompiledResultCalls), entry(LiteRtCompilerPluginRegisterAllTransformations),
       entry(LiteRtGetCompilerPluginSDKVersion), entry(LiteRtGetCompiledResultHandle),
       entry(LiteRtCompilerPluginCheckCompilerCompatibility)}};
  return interface_id == 0 ? Give(table, &kTable) : kLiteRtStatusErrorUnsupported;
}

}  // namespace oprules

#endif  // OPRULES_LITERT_EXPORTS_H_
