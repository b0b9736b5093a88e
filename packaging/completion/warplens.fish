for option in (command --query warplens; and warplens --help | string match --regex --groups-only ' --([a-z-]+)')
    complete --command warplens --long-option $option
end
