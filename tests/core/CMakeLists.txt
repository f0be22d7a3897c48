include(FetchContent)
FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest GIT_TAG v1.15.2
                                FIND_PACKAGE_ARGS NAMES GTest)
FetchContent_MakeAvailable(googletest)
# libjpeg-turbo writes the JPEG files that the core's decoder is tested on.
find_package(JPEG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE huetrail_core GTest::gtest_main JPEG::JPEG)
target_compile_definitions(core_tests PRIVATE SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
add_test(NAME core COMMAND core_tests --gtest_brief=1)
