<?php

declare( strict_types=1 );

use MediaWiki\Maintenance\Maintenance;
use MediaWiki\Registration\ExtensionRegistry;
use MediaWiki\WikiMap\WikiMap;

/** Prints what `footpath install` has to know about a wiki, as one line of JSON. */
class FootpathDescribe extends Maintenance {
	public function __construct() {
		parent::__construct();
		$this->addOption( 'connect', 'Also ask the database whether it takes writes' );
	}

	public function execute(): void {
		$config = $this->getConfig();
		$sqlite = $config->get( 'DBtype' ) === 'sqlite';
		$place = (string)$config->get( $sqlite ? 'SQLiteDataDir' : 'DBserver' );
		$folders = [ $sqlite ? $place : false, $config->get( 'CacheDirectory' ), $config->get( 'UploadDirectory' ) ];
		$readOnly = false;
		$faq = false;
		if ( $this->hasOption( 'connect' ) ) {
			$this->getPrimaryDB()->ping();
			$readOnly = $this->getServiceContainer()->getReadOnlyMode()->isReadOnly();
			$faq = $this->getPrimaryDB()->tableExists( 'footpath_status', __METHOD__ )
				? $this->getPrimaryDB()->newSelectQueryBuilder()
					->select( 'fps_value' )
					->from( 'footpath_status' )
					->where( [ 'fps_name' => 'faq-namespaces' ] )
					->caller( __METHOD__ )->fetchField()
				: false;
		}
		$this->output( "\nfootpath-facts " . json_encode( [
			'name' => $config->get( 'Sitename' ),
			'wiki_id' => WikiMap::getCurrentWikiId(),
			'database_type' => $config->get( 'DBtype' ),
			'database_place' => $place,
			'api_url' => $config->get( 'CanonicalServer' ) . $config->get( 'ScriptPath' ) . '/api.php',
			'extensions' => $config->get( 'ExtensionDirectory' ),
			'written_folders' => array_values( array_filter( $folders ) ),
			'loads_footpath' => ExtensionRegistry::getInstance()->isLoaded( 'Footpath' ),
			'secret' => (string)( $GLOBALS['wgFootpathSecret'] ?? '' ),
			'bot_passwords' => (bool)$config->get( 'EnableBotPasswords' ),
			'schema_updates' => (bool)$config->get( 'AllowSchemaUpdates' ),
			'manual_recache' => (bool)( $config->get( 'LocalisationCacheConf' )['manualRecache'] ?? false ),
			'read_only' => $readOnly,
			'faq_namespaces' => json_decode( $faq ?: '{}' ),
		] ) . "\n" );
	}
}

return FootpathDescribe::class;
