# Installs navlib for the other tests, and moves it, so that an absolute path in it would fail them.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)
file(REMOVE_RECURSE ${PREFIX})
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --component navlib --prefix ${WORK}/prefix)
file(RENAME ${WORK}/prefix ${PREFIX})
